"""Recording a run: plain facts while the code runs, then roles and sentences, then the encoding for the page."""
