"""The programme's criteria, each item's verdict against them, and stopping hopeless items early."""
