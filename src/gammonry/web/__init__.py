"""The browser's face of the game. It translates and decides nothing. Private.

`static/protocol.d.ts` is the contract between this package and the page.
"""
