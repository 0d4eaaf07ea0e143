"""The workshop: every example through every step, and what its sentences and files say."""

import base64
import shutil
import subprocess
from urllib.parse import quote

import numpy as np
import pytest
from pypdf import PdfReader
from screens import find, live, press, problems, sentence, show, words

from dec_demo import rules, solve, threats
from dec_demo.algorithms import agent
from dec_demo.algorithms.files import load
from dec_demo.bandit import race_bernoulli
from dec_demo.inputs.formula import parse_formula
from dec_demo.settings import items, race_setting, read_setting, write_setting
from dec_demo.settings.atlas import EXAMPLES
from dec_demo.views.build.workshop.keys import QUESTIONS

NOISE = "noise^2 / (lambda + 2*noise^2 + 4*gamma*gap)"


def at(link, *patches):
    screen = show("build", f"family=setting&{link}", *({"set": patch} for patch in patches))
    assert screen.notices == [] and problems(screen) == []
    return screen


def downloaded(screen, name):
    return show("build", screen.link, {"download": name}).downloads[name]


def test_the_front_door_is_the_atlas_and_each_row_opens():
    (atlas,) = find(show("build"), type="sheet")
    assert len(atlas["rows"]) > len(EXAMPLES) and problems(show("build")) == []
    assert words(atlas).count("None known") == sum(
        not e.formula and not e.known for e in EXAMPLES.values()
    )


@pytest.mark.parametrize("key", EXAMPLES)
def test_each_example_can_be_posed_and_has_a_formula_just_where_one_is_found(key):
    for question in QUESTIONS:
        assert at(f"step=pose&example={key}&question={question}").view.game
    screen = at(f"step=guess&example={key}&up=1/p")
    (suggestion,) = find(screen, label="Suggest one")
    assert dict(suggestion["changes"]).get("weight") == EXAMPLES[key].formula
    assert find(screen, mark="points")


def test_solve_shows_the_solvers_numbers():
    screen = at("step=solve&gamma=10")
    game, (_, said) = items(3, [0.5, 1, 2]).game([0.2, 0.5, 0.9], 10), sentence(screen)
    assert said["value"] == pytest.approx(solve(game).value)
    assert said["igw"] == pytest.approx(threats(game, rules.igw(game.f_hat, 10)).max())
    theta = np.array(find(screen, mark="bars", style="cap")[0]["values"])
    assert (
        theta["ABC".index(said["target"])] == pytest.approx(said["loss"], abs=1e-5) == theta.min()
    )
    assert "does as well" in sentence(at("step=solve&example=plain"))[0]


def test_a_drag_keeps_to_the_limits_and_a_typed_prediction_is_told_so():
    dragged = at("step=solve&example=plain&shape=rising", {"theta_hat": [0.7, 0.5, 0.9]})
    assert dragged.values["theta_hat"] == [0.6, 0.6, 0.9]
    linked = show("build", "step=solve&example=plain&shape=rising&theta_hat=0.7,0.5,0.9")
    assert "broke a limit" in linked.notices[0]


def test_the_right_plot_is_straight_and_the_suggestion_survives_attack():
    assert "Not straight" in sentence(at("step=guess&gamma=10&up=1/p"))[0]
    straight = at("step=guess&gamma=10&up=noise^2/p")
    assert sentence(straight)[1]["slope"] == pytest.approx(4, abs=1e-3)
    guessed = press(straight, "Suggest one")
    assert guessed.values["weight"] == NOISE and "sit on" in words(live(guessed))
    assert "no flaw" in sentence(press(guessed, "Next"))[0]
    assert "No formula found" in words(
        find(press(at("step=guess&example=duels"), "Suggest one"), style="warn")
    )


def test_dials_are_fitted_and_follow_their_names():
    typed = at("step=guess", {"weight": "noise^2/(λ + b*noise^2 + c*gamma*gap)"})
    fitted = press(typed, "Fit the dials")
    assert (fitted.values["tune1"], fitted.values["tune2"]) == (2, 4)
    swapped = at(fitted.link, {"weight": "a*noise^2/(λ + c*gamma*gap + b*noise^2)"})
    assert [swapped.values[f"tune{n}"] for n in (1, 2, 3)] == [1, 4, 2]
    plain = show(
        "build",
        f"formula={quote('1/(b+c*gap)')}&dial1=3&dial2=7",
        {"set": {"formula": "1/(c*gap+b)"}},
    )
    assert (plain.values["dial1"], plain.values["dial2"]) == (7, 3)


def test_the_dashboards_own_notation_reads_as_it_is_meant():
    assert (
        parse_formula("f̂(a) − f̂(b)") == parse_formula("f_a - f̂_b") == parse_formula("fhat - best")
    )
    assert parse_formula("σ_a² / Δ(a)", ["σ"]) == parse_formula("σ^2 / gap", ["σ"])
    for text, why in (
        ("1/(K + 0,5*gap)", "with a point"),
        ("max(gap, 0,5)", "with a point"),
        ("f̂(c)", "best"),
    ):
        with pytest.raises(ValueError, match=why):
            parse_formula(text)


def test_the_attack_opens_in_solve_with_the_same_numbers():
    attack = at("step=attack")
    solved = press(attack, "Open it in Solve")
    (_, found), (_, there) = sentence(attack), sentence(solved)
    assert (there["igw"], there["value"]) == pytest.approx((found["won"], found["dec"]), rel=1e-6)


def test_answers_that_do_not_fit_are_kept_and_explained():
    screen = at("step=pose&unit=1", {"limits": "A >= 2"})
    assert screen.values["limits"] == "A >= 2"
    assert "A's loss is at most 1; A >= 2" in words(find(screen, style="warn"))
    assert find(at(screen.link, {"step": "race"}), type="button", label="Back to Pose")
    refused = show(
        "build", "step=pose&kind=written", {"set": {"written.0.loses": "x*y"}, "typed": True}
    )
    assert "not linear" in refused.messages["written.0.loses"]["text"]


@pytest.mark.parametrize("step", ["pose", "solve", "guess", "attack", "race", "home"])
def test_an_unbounded_setting_goes_through_every_step(step):
    assert at(f"step={step}&example=plain&graph=1,0,0;1,0,0;1,0,0").view.body


def test_a_file_opens_as_a_table_and_saves_as_the_same_game():
    setting = items(3, [1, 2, 3], names=["x y", "<b>", "3"]).bounded().sets(2)
    data = write_setting(setting, [0.1, 0.5, 0.3], 25).encode()
    screen = show("game", "", {"load": base64.b64encode(data).decode()})
    assert (screen.page.slug, screen.notices) == ("build", [])
    again = read_setting(downloaded(at(screen.link, {"step": "pose"}), "dec-setting.json").encode())
    assert again.setting.names == setting.names
    assert solve(again.game).value == pytest.approx(solve(read_setting(data).game).value)


@pytest.mark.parametrize("weight", ["", NOISE])
def test_the_python_file_plays_in_any_race_and_as_an_agent(weight, tmp_path):
    path = tmp_path / "my_algorithm.py"
    path.write_text(downloaded(at(f"step=home&weight={quote(weight)}"), path.name), "utf-8")
    (own,) = load(path)
    race = race_setting(items(3, [0.5, 1, 2]), [0.2, 0.5, 0.9], ["e2d", own], rounds=40, runs=2)
    assert race[own.name].final_regret == pytest.approx(race["e2d"].final_regret, rel=1e-4)
    assert race_bernoulli([0.3, 0.2, 0.1], [own], rounds=10, runs=1)[own.name].t[-1] == 10
    assert 0 < agent(own, k=3).choose()[1] < 1


@pytest.mark.parametrize(
    "link",
    [
        f"weight={quote(NOISE)}",
        "example=prices",
        "example=plain&play=pair&names=" + quote(r"\input{x},100% é,Ж$"),
    ],
)
def test_the_summary_compiles_to_one_page_and_names_stay_text(link, tmp_path, monkeypatch):
    monkeypatch.setattr("dec_demo.views.build.workshop.race.ROUNDS", 100)
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    (tmp_path / "s.tex").write_text(downloaded(at(f"step=home&{link}"), "summary.tex"), "utf-8")
    subprocess.run(
        ["pdflatex", "-halt-on-error", "s.tex"], cwd=tmp_path, check=True, capture_output=True
    )
    (page,) = PdfReader(tmp_path / "s.pdf").pages
    assert "Proved" in page.extract_text() and "Mean regret" in page.extract_text()
    assert (r"\input{x}" in page.extract_text()) == ("names" in link)


def test_the_lessons_formula_is_the_solvers_and_has_the_smaller_allowance():
    answer = find(show("lesson", "step=design&bet=both"), type="lesson")[0]["answer"]["words"]
    assert answer["values"]["ours"] < answer["values"]["theirs"]
    game = show("lesson", "step=relevel").view.game
    assert solve(game).p == pytest.approx([1 / 2, 1 / 6, 1 / 3], abs=1e-6)
    assert show("lesson", "step=relevel").values["p"] == pytest.approx(
        rules.igw(game.f_hat, 10), abs=0.005
    )
