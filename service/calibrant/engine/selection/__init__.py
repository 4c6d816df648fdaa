"""Which pretest items an examinee gets next."""
