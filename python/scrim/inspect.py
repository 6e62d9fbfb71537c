"""`python -m scrim.inspect`, a window on a running show. There is nothing here to import."""

if __name__ == "__main__":
    try:
        from .qt._inspector import main
    except ImportError as error:
        raise SystemExit(f"scrim.inspect: {error}") from None
    raise SystemExit(main())
