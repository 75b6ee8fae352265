"""The lab on teamwork: objects that share a job, and a design of your own."""
