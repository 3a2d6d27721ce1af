"""One sitting at the terminal: the game in play, and what is shown when it changes."""

from .. import messages
from ..game import Game
from ..keeping import Keeper
from .terminal import Terminal


class Session:
    def __init__(self, game: Game, terminal: Terminal, devel: bool) -> None:
        self.game, self.terminal, self.devel = game, terminal, devel
        self.keeper = Keeper()

    def start(self) -> None:
        """Show the first board, and offer a player the game that was left unfinished."""
        self.show()
        if self.terminal.is_interactive and not self.game.mines_laid and self.keeper.can_resume():
            self.terminal.say('Type "resume" to go on with your last game.')

    def show(self) -> None:
        """Show the board, and how the game ended if it has."""
        game, terminal = self.game, self.terminal
        terminal.show_board(game.view())
        if terminal.style != "prompts":
            print(f"Flags: {game.flags}  Mines left: {game.mines_left}")
        if ending := messages.of_the_end(game):
            if not terminal.is_interactive:  # A program that plays through a pipe looks for this line.
                print(f"You {game.status}")
            terminal.say(ending.sentence)

    def may_replace(self) -> bool:
        """Whether another game may take this one's place. If that would throw play away, the player is asked."""
        if not messages.import_asks_first(self.game) or self.terminal.confirm("Replace the current board?"):
            return True
        self.terminal.say("The current board stays.")
        return False

    def replace(self, game: Game) -> None:
        """Play this game from now on."""
        self.put_away()
        self.game = game
        self.show()

    def put_away(self) -> None:
        """Stop the clock, so that the game is kept with all the time that it took."""
        self.game.pause()
        self.keeper.flush()
