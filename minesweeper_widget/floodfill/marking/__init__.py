"""Marking a class: from a course site's download to a mark and a page for each student.

`mark`, in submissions.py, takes these steps in turn.

1. Read the folder or the zip, within limits: downloads.py.
2. Work out whose each file is: uploads.py, hand_ins.py and students.py.
3. Give each file a process: processes.py starts supervisor.py, and sending.py carries the teacher's code there.
4. In that process, shut out all but the student's files and the libraries: confinement.py and libraries.py.
5. Check the file: judging.py.
6. Choose the files that get a row, and name them: rows.py and names.py.
7. Show and save the marks: marks.py, pages.py and output.py.
"""

from .submissions import mark

__all__ = ["mark"]
