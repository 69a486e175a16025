"""What a run leaves behind: results, reports and known failures."""
