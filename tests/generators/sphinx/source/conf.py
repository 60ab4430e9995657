import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))

project = "Harbour handbook"
extensions = ["sphinx.ext.autodoc", "sphinx.ext.viewcode", "timra.sphinx"]
html_title = "Harbour"
