import json, sys

for line in sys.stdin:
    rows = json.loads(line)["rows"]
    x, y = next((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == ".")
    print(json.dumps({"kind": "reveal", "x": x, "y": y}), flush=True)
