from overlay.cli import tenbo

if __name__ == "__main__":
    tenbo()
