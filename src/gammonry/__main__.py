from gammonry.cli import main

main()
