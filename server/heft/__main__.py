"""Lets `python -m heft` stand for `heft`."""

from heft.cli import main

if __name__ == "__main__":
    main(prog_name="heft")
