"""Write the API's schema, against which `npm run check` checks the page's scripts."""

import json
from pathlib import Path

from oldensim.web.app import routes

Path("build").mkdir(exist_ok=True)
Path("build/openapi.json").write_text(json.dumps(routes().openapi()))
