"""One exchange, from ids and options to an explained result."""
