"""These tests call the installed package, which runs the real program."""

import _thread
import os
import signal
import threading
import time
from pathlib import Path

import igraph
import networkx as nx
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import reweave

EXAMPLES = Path(__file__).parents[2] / "examples"
VISITS = {"person": ["1", "2", "2", "3", "3"], "event": [1, 1, 2, 2, 3]}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REWEAVE_CACHE", str(tmp_path / "cache"))


def groups_of(frame):
    return {frozenset(members) for _, members in frame.groupby("community")["node"]}


def pairs_of(frame):
    return {frozenset(pair) for pair in zip(frame["source"], frame["target"])}


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_ids_keep_the_type_of_their_own_column(make):
    assert pairs_of(reweave.project(make(VISITS))) == {frozenset({"1", "2"}), frozenset({"2", "3"})}
    assert pairs_of(reweave.project(make(VISITS), onto="second")) == {frozenset({1, 2}), frozenset({2, 3})}


def test_a_long_table_keeps_its_types_too():
    rows = pd.DataFrame({"event": [str(i // 2) for i in range(100_000)], "person": range(100_000)})
    assert reweave.project(rows, source="person", target="event")["source"].dtype == "int64"


def test_each_node_set_keeps_its_type():
    found = reweave.communities(pd.DataFrame(VISITS), both=True)
    assert set(found[found["mode"] == "first"]["node"]) == {"1", "2", "3"}
    assert set(found[found["mode"] == "second"]["node"]) == {1, 2, 3}


@pytest.mark.parametrize(
    "ids",
    [
        pd.Series([2**62, 2**62 + 1, 7], dtype="int64"),
        pd.Series([1, 2, 3], dtype="int16"),
        pd.Series([0.5, 1.0, 1.5]),
        pd.Series(["007", "7", "1.10"]),
        pd.Series([5, 6, 7], dtype="category"),
        pd.Series([1, "b", (2, 3)], dtype=object),
    ],
)
def test_ids_come_back_equal(ids):
    rows = pd.DataFrame({"person": ids, "event": "x"})
    found = reweave.project(rows)
    assert set(found["source"]) | set(found["target"]) == set(ids)


def test_the_nodes_of_cascades_are_not_taken_for_their_numbers():
    rows = pd.DataFrame({"cascade": [1, 1, 2, 2], "node": ["1", "2", "1", "2"], "time": [0, 1, 0, 1]})
    assert pairs_of(reweave.infer(rows, method="cn", edges=1)) == {frozenset({"1", "2"})}


def test_an_index_is_data_unless_it_numbers_the_rows():
    visits = pd.DataFrame(VISITS)
    expected = pairs_of(reweave.project(visits))
    assert pairs_of(reweave.project(visits.iloc[[4, 2, 3, 0, 1]])) == expected
    assert pairs_of(reweave.project(visits.set_index("person"))) == expected


def test_a_matrix_gives_back_its_labels():
    matrix = nx.to_pandas_adjacency(nx.barbell_graph(6, 0)).rename_axis("node")
    assert groups_of(reweave.cluster(matrix, algorithm="leiden")) == {frozenset(range(6)), frozenset(range(6, 12))}


def test_a_graph_keeps_its_nodes_and_their_attributes():
    graph = nx.relabel_nodes(nx.barbell_graph(6, 0), lambda i: ("n", i))
    graph.add_node("alone", age=3)
    found = reweave.cluster(graph, algorithm="leiden", details=True)
    halves = [frozenset(("n", i) for i in half) for half in (range(6), range(6, 12))]
    assert groups_of(found) == {*halves, frozenset({"alone"})}
    assert found.set_index("node")["age"]["alone"] == 3


def test_both_libraries_and_a_file_give_one_answer():
    club = nx.karate_club_graph()
    nx.to_pandas_edgelist(club).to_csv("club.csv", index=False)
    found = reweave.cluster(club, algorithm="girvan-newman")
    assert groups_of(reweave.cluster(igraph.Graph.from_networkx(club), algorithm="girvan-newman")) == groups_of(found)
    from_file = reweave.cluster("club.csv", algorithm="girvan-newman")
    assert groups_of(from_file.astype({"node": int})) == groups_of(found)
    assert f"{nx.community.modularity(club, groups_of(found)):.6f}" in found.attrs["notes"][-1]


def test_a_graph_keeps_its_direction():
    assert "a directed network" in reweave.cluster(nx.DiGraph([(1, 2), (2, 3)])).attrs["notes"][0]


def test_a_two_mode_graph_is_projected_as_networkx_does():
    women = nx.davis_southern_women_graph()
    events_first = nx.Graph()
    events_first.add_nodes_from(reversed(list(women.nodes(data=True))))
    events_first.add_edges_from(women.edges)
    expected = nx.bipartite.weighted_projected_graph(women, women.graph["top"])
    found = reweave.project(events_first, projection="swp")
    assert nx.utils.edges_equal(found.itertuples(index=False), expected.edges(data="weight"))
    with pytest.raises(reweave.Error, match="bipartite"):
        reweave.project(nx.path_graph(3))


def test_nodes_may_be_a_table_and_out_writes_a_file():
    links = pd.DataFrame({"source": [1, 2], "target": [2, 3]})
    with pytest.warns(reweave.DataWarning, match="no row for 1 node"):
        found = reweave.cluster(links, nodes=pd.DataFrame({"id": [1, 2], "age": [30, 40]}), details=True, out="g.csv")
    assert found["age"].sum() == 70
    assert len(pd.read_csv("g.csv")) == 3


def test_errors_have_the_programs_message():
    with pytest.raises(reweave.Error, match="leiden"):
        reweave.cluster(nx.path_graph(3), algorithm="leidn")
    with pytest.raises(reweave.Error, match="absent.csv"):
        reweave.cluster("absent.csv")


def test_a_question_is_put_in_pythons_terms():
    rows = pd.DataFrame({"a": [9, 8, 7], "b": ["x", "y", "z"], "c": ["y", "z", "x"], "d": [4, 5, 6]})
    with pytest.raises(reweave.Error) as question:
        reweave.cluster(rows)
    assert "reweave.cluster(data, source=" in str(question.value)
    assert "reweave cluster" not in str(question.value)
    assert len(reweave.cluster(rows, source="b", target="c")) == 3


def test_a_study_gives_cells_claims_and_figures():
    Path("ring.yaml").write_text("""
params: {sizes: [10]}
cells:
  - {id: network, stage: generate, with: {model: watts-strogatz, mean_degree: 4}, sweep: {nodes: $sizes}}
  - {id: size, stage: evaluate, from: network}
  - {figure: growth, from: size, x: nodes, y: edges}
  - {claim: links, says: It has links., from: size, where: {nodes: 20}, measure: edges, equals: 40}
""")
    study = reweave.run("ring.yaml", params={"sizes": range(20, 40, 10)})
    os.chdir("..")
    assert study["size"][["nodes", "edges"]].values.tolist() == [[20, 40], [30, 60]]
    assert study.claims["verdict"].tolist() == ["reproduced"]
    assert "<svg" in study.figure("growth")._repr_svg_()
    with pytest.raises(reweave.Error, match="growth"):
        study.figure("grow")
    with pytest.raises(reweave.Error, match='did you mean "size"'):
        study["sise"]


def test_progress_shows_and_an_interrupt_stops_the_job(tmp_path, capsys):
    Path("slow.yaml").write_text(f"""
cells:
  - {{id: slow, stage: command, with: {{run: 'echo $$ > {tmp_path}/pid; exec sleep 60', writes: out.csv}}}}
""")

    def interrupt_once_started():
        shown = ""
        while "0 of 1 job" not in shown or not Path("pid").exists():
            time.sleep(0.05)
            shown += capsys.readouterr().err
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored
    threading.Thread(target=interrupt_once_started, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        reweave.run("slow.yaml")
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)


def test_the_example_runs_in_a_jupyter_kernel():
    import nbclient
    import nbformat

    notebook = nbformat.read(EXAMPLES / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": EXAMPLES}}).execute()
    assert "image/svg+xml" in notebook.cells[-1].outputs[0].data
