def berth_length(boat):
    """Measures how much room a boat needs."""
    barnacles = 0.2
    return boat + barnacles
