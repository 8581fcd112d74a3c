"""The report page as someone who compares devices, follows links and quotes charts meets it."""

import json

import pytest

from made_up import ROOT, busy, sweep, untimed, write_run

DISTURBED = {"flags": ["disturbed"], "disturbance": "a second program"}
RESULTS = ROOT / "results"


def test_each_row_says_what_it_ran_and_a_filter_moves_to_a_device_that_has_the_job(page, tmp_path):
    page.open(write_run(tmp_path / "a.json", sweep()),
              write_run(tmp_path / "b.json", sweep(format="r8"), card="Card B"),
              write_run(tmp_path / "c.json", [c for c in sweep() if c["width"] == 256]))
    assert page.text("#overview h3").startswith("3 runs of 2 devices")
    ran = {row[0]: " ".join(row[1:]) for row in page.rows("overview")}
    assert "2 routes at 3 sizes" in ran["Card A, a.json (baseline)"]
    assert ran["Card B"] == "did not run this job, but “abs-diff, r8, latency” at 3 sizes"
    assert ran["Card A, c.json"] == "ran this job only at 256×256"
    page.choose("format", "r8")
    assert page.filters()["device"][0] == "Card B"


def test_devices_are_held_best_against_best_at_the_chosen_size(page, tmp_path):
    host_only = [c for c in sweep(1.001) if c["strategy"] != "shared-image"]
    page.open(write_run(tmp_path / "b.json", host_only, card="Card B"),
              write_run(tmp_path / "a.json", sweep()))
    assert page.rows("overview")[0][:4] == ["Card A", "shared-image", "567 µs", "0.18× faster"]
    assert page.bars("overview") == [("Card A: shared-image", pytest.approx(567.109, abs=1e-3)),
                                     ("Card B: mapped-pbo", pytest.approx(3067.42, abs=1e-2))]
    assert [row["verdict"] for row in page.numbers("overview")] == ["faster", ""]
    page.choose("size", "256×256")
    assert page.rows("overview")[0][:4] == ["Card A", "mapped-pbo", "390 µs", "1.00× same"]


def test_the_answer_names_the_example_to_copy(page):
    page.open(RESULTS / "h100.json")
    assert page.texts("#answer code") == ["glclbench example external-memory"]


def test_a_disturbed_run_says_first_not_to_quote_it(page, tmp_path):
    run = write_run(tmp_path / "a.json", sweep(**DISTURBED))
    page.open(run)
    assert page.text("body").startswith("Do not quote this run")
    assert all(text in page.text(".alarm") for text in ("a second program", "run again"))
    assert page.rows("limits")[0][1] == "350 µs disturbed"
    assert not any(name.startswith("bound") for name in page.lines())
    page.open(write_run(tmp_path / "b.json", sweep(), card="Card B"), run)
    assert page.text("body").startswith("Do not quote “Card A”")


def test_a_link_gives_its_view_or_a_notice_and_back_undoes_a_filter(page):
    page.open(RESULTS / "h100.json")
    for size in ("3840x2160", "4k"):
        page.follow(f"size={size}&section=stages")
        assert (page.filters()["size"][0], page.text("#unmet")) == ("3840×2160", "")
        assert 0 < page.script("return byId('stages').getBoundingClientRect().top") < 300
    page.choose("size", "256×256")
    assert "section=stages" in page.browser.current_url
    page.browser.back()
    assert page.filters()["size"][0] == "3840×2160"
    for fragment, asked in (("format=r8", "format “r8”"), ("size=77", "size “77”"),
                            ("device=<b>", "device “<b>”"), ("section=trend", "section “trend”"),
                            ("colour=red", "“colour”")):
        page.follow(fragment)
        assert asked in page.text("#unmet")


def test_a_saved_chart_stands_alone_under_a_name_of_its_own(page, tmp_path):
    cases = [c | {"flags": ["noisy"], "repetition_medians_us": [c["median_us"]]}
             for c in sweep() if (c["strategy"], c["width"]) != ("mapped-pbo", 4096)]
    page.open(write_run(tmp_path / "a.json", cases + [untimed("mapped-pbo", 4096, "error", "-5")],
                        label="rack 7"))
    names = []
    for index in (0, 1):
        page.numbers("scaling", index)
        names.append(page.script("return savedAs"))
    page.click("#scaling .legend button")
    drawn = " ".join(page.picture("scaling")[1].split())
    for text in ("rack 7", "Flagged noisy", "Hidden from this chart: shared-image", "first look",
                 "No time (error): mapped-pbo (4096×4096)"):
        assert text in drawn
    rows = {(row["route"], row["width"]): row for row in page.numbers("scaling")}
    assert len({*names, page.script("return savedAs")}) == 3
    assert rows["mapped-pbo", "4096"]["status"] == "error"
    hidden = rows["shared-image", "256"]
    assert [hidden[name] for name in ("label", "flags", "hidden")] == ["rack 7", "noisy", "true"]
    assert "first look" in hidden["cautions"]


def test_changes_count_from_the_first_sound_night_or_the_baseline(page, tmp_path):
    nights = [sweep(1.3, **DISTURBED), sweep(), sweep(), sweep(1.3)]
    page.open(*(write_run(tmp_path / f"{day}.json", cases, day=day)
                for day, cases in enumerate(nights, 1)))
    assert page.lines(1, "trend")["gl-compute"] == pytest.approx([None, 0, 0, 30])
    assert float(page.numbers("trend", 1)[-1]["change_percent"]) == pytest.approx(30)
    page.choose("baseline", "Card A, 4.json")
    assert page.lines(1, "trend")["gl-compute"][1:] == pytest.approx([-23.077] * 2 + [0], abs=1e-3)


def test_a_night_names_the_routes_that_changed_and_all_that_differs(page, tmp_path):
    def night(day, cases, link, system):
        path = write_run(tmp_path / f"{day}.json", cases, day=day)
        run = json.loads(path.read_text())
        run["context"]["os"] = system
        run["devices"][1]["pcie_link"] = link
        path.write_text(json.dumps(run))
        return path

    slower = [(b if a["strategy"] == "mapped-pbo" else a) for a, b in zip(sweep(), sweep(2))]
    page.open(night(1, sweep(), "x16", "6.1"), night(2, sweep(), "x16", "6.1"),
              night(3, slower, "x4", "6.12"))
    assert ("1. 2025-01-03 02:00, against 2025-01-02 02:00. Slower: mapped-pbo (+100%). "
            "What differs: PCIe link from x16 to x4; OS from 6.1 to 6.12.") in page.text("#trend")


def test_hiding_a_route_rescales_the_axis(page, tmp_path):
    page.open(write_run(tmp_path / "a.json", sweep()))
    assert page.chart("scaling", "chart.scales.y.max") > 3064
    page.click("#scaling .legend button", 1)
    assert 567 < page.chart("scaling", "chart.scales.y.max") < 1000


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    return sum(weight * (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4)
               for weight, part in zip((0.2126, 0.7152, 0.0722), parts))


@pytest.mark.parametrize("scheme, ground", [("light", "#ffffff"), ("dark", "#181c22")])
def test_every_route_stands_out_from_the_ground(page, scheme, ground):
    with page.on(1280, scheme):
        page.open(RESULTS / "h100.json")
        colours = page.chart("scaling", "chart.data.datasets.filter((line) => !line.isBound)"
                                        ".map((line) => line.borderColor)")
    assert len(set(colours)) == 12
    for colour in colours:
        darker, lighter = sorted(luminance(one) + 0.05 for one in (colour, ground))
        assert lighter / darker >= 3, colour


def test_on_a_phone_nothing_is_cut_or_overprinted(page, tmp_path):
    paced = (RESULTS / "h100-vsync.json").read_bytes()
    (tmp_path / "other.json").write_bytes(paced.replace(b"H100", b"B100"))
    with page.on(390, "dark"):
        for runs in ([RESULTS / "h100-vsync.json", tmp_path / "other.json"],
                     [write_run(tmp_path / "a.json", busy(), label="long " * 30),
                      ROOT / "tests" / "cli" / "schema1.json"]):
            page.open(*runs)
            assert page.script("return document.documentElement.scrollWidth") == 390
            assert page.script("return [...document.querySelectorAll('.scroll, td')].filter((box)"
                               " => box.scrollWidth > box.clientWidth + 1).map((box) =>"
                               " box.innerText)") == []
            assert page.script("""return Object.values(Chart.instances).filter(({config}) =>
                config.type === 'bar').flatMap(({ctx, scales: {x}}) => {
                  ctx.font = `12px ${Chart.defaults.font.family}`;
                  const edge = (i, side) =>
                    x.getPixelForTick(i) + side * ctx.measureText(x.ticks[i].label).width / 2;
                  return x.ticks.filter((_, i) => i > 0 && edge(i, -1) < edge(i - 1, 1));
                })""") == []
            assert page.chart("scaling", "chart.options.color") == "#a0a9b5"
            assert page.picture("scaling")[0].convert("RGB").getpixel((0, 0)) == (255, 255, 255)
