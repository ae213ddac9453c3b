"""Say whether the running bot is connected to Discord."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def main(options: argparse.Namespace) -> int:
    raise NotImplementedError
