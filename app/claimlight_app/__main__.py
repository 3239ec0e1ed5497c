"""`python -m claimlight_app` is the `claimlight` command."""

from claimlight_app.cli import main

if __name__ == "__main__":
    main(prog_name="claimlight")
