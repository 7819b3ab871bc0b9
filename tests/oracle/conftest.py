from cases import counts


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"{counts['cases']} cases compared with NumPy, which throws in {counts['errors']}")
