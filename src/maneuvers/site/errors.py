"""The failure that the command line reports as a sentence instead of a traceback."""


class SiteError(Exception):
    """The site cannot be built or served, for a reason that the user can mend."""
