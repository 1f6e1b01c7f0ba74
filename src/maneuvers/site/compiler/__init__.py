"""The part of the build that runs inside Pyodide. It may import only the standard library and itself."""
