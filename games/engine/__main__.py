"""`python -m games.engine --level master` speaks the engine protocol."""

from argparse import ArgumentParser

from games.engine.protocol import DESCRIPTION, add_arguments, run

if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m games.engine", description=DESCRIPTION)
    add_arguments(parser)
    run(**vars(parser.parse_args()))
