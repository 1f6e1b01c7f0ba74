"""`python -m maneuvers` is the `maneuvers` command."""

from maneuvers.site.cli import main

raise SystemExit(main())
