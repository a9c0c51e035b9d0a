# An existing Jupyter notebook as a step. It needs the Python packages nbclient and ipykernel.
title: A Jupyter notebook as a step
cells:
  - id: network
    stage: generate
    with: {model: watts-strogatz, nodes: 100, mean_degree: 6}
    repeat: 2

  # The notebook reads network.csv and writes degrees.csv. If a cell of it fails, the error shows its traceback.
  - id: degrees
    stage: command
    from: network
    with:
      run: jupyter execute degrees.ipynb --output executed
      files: [degrees.ipynb]
      writes: {table: degrees.csv, notebook: executed.ipynb}
      kind: {notebook: file}
      unverified: [executed.ipynb] # it holds the time at which each cell ran

  # To read the executed notebook: reweave get jupyter.yaml degrees.notebook --where repeat=1 --out executed.ipynb
  - {table: degrees, from: degrees.table}
