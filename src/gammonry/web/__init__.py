"""The browser's face of the game. It translates and decides nothing. Private.

The subjects' models are the contract between this package and the page.
"""
