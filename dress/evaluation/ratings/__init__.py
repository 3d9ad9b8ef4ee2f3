"""Human ratings (Table 2): blind sheets out, checked ratings in, and their statistics."""
