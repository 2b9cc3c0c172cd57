"""Attack and ledger in; outcome and wanted effects out. `referee.Referee` is the way in."""
