"""What the stages' `plan` functions share."""
