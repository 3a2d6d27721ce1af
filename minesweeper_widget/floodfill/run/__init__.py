"""Running anyone's code so that it cannot hang, flood or end the process that runs it."""
