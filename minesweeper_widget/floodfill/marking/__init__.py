"""Marking a class: from a course site's download to a mark and a page for each student.

submissions.py  `mark`, which takes the steps below in turn
downloads.py    a folder or a zip as one tree, within limits
students.py     who the students are, and what is the teacher's           with hand_ins.py
processes.py    a process for each file                                   with supervisor.py and sending.py
confinement.py  what that process may touch                               with libraries.py
judging.py      what runs in that process
rows.py         which files get a row                                     with names.py
marks.py        the table, the CSV and the index                          with pages.py and output.py
"""

from .submissions import mark

__all__ = ["mark"]
