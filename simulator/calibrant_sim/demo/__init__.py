"""The demo: two simulated exams, and the traffic that keeps their dashboard moving."""
