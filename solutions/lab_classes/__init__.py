"""The lab on classes: five small classes, each written from an empty file."""
