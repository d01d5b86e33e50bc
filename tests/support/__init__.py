"""What the tests share: tables in virtual time, real processes, pages and samples."""
