"""Pictures that only the book's panels draw."""
