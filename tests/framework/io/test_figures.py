from matplotlib import rc_context

from tazlab.framework.io.figures import new_figure, save_figure


def test_a_pdf_has_truetype_fonts_whatever_the_users_settings(tmp_path):
    figure = new_figure()
    figure.subplots().set_title("Win rates")
    with rc_context({"pdf.fonttype": 3}):
        save_figure(figure, tmp_path / "plot.pdf")
    pdf = (tmp_path / "plot.pdf").read_bytes()
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf
