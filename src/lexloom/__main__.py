"""`python -m lexloom`."""

from lexloom.cli import main

raise SystemExit(main())
