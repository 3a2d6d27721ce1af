import subprocess
import sys


def test_a_session_answers_a_click_without_the_notebook_libraries_or_the_lesson():
    code = (
        "import sys; from minesweeper_widget import Game; from minesweeper_widget.session import Session\n"
        "session = Session(Game()); session.answer({'type': 'reveal', 'cell': [4, 4], 'game': 0})\n"
        "print(session.state()['_snapshot']['can_replay'], *sys.modules)"
    )
    flooded, *modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert flooded == "True"
    assert not {"anywidget", "IPython", "traitlets", "rich", "minesweeper_widget.floodfill"} & set(modules)
