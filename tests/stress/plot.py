"""Renders a line chart with a logarithmic y axis as SVG."""

import math

WIDTH, HEIGHT = 640, 320
PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_BOTTOM = 56, WIDTH - 130, 16, HEIGHT - 44
COLOURS = ["#c2410c", "#f59e0b", "#0369a1", "#38bdf8"]


def render_label(x: float, y: float, text: str, anchor: str, colour: str = "#333") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{text}</text>'


def render_chart(x_values: list[int], series: dict[str, list[float]], x_title: str,
                 y_unit: str) -> str:
    """`series` maps each legend label to its y values, one for each of `x_values`."""
    exponents = [math.log10(y) for y_values in series.values() for y in y_values]
    min_exponent, max_exponent = math.floor(min(exponents)), math.ceil(max(exponents))
    max_x = max(x_values)

    def scale_x(x: float) -> float:
        return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * x / max_x

    def scale_y(y: float) -> float:
        fraction = (max_exponent - math.log10(y)) / (max_exponent - min_exponent)
        return PLOT_TOP + (PLOT_BOTTOM - PLOT_TOP) * fraction

    elements = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 0 {WIDTH} {HEIGHT}" '
                f'width="{WIDTH}" font-family="sans-serif" font-size="12">',
                '<rect width="100%" height="100%" fill="#fff"/>',
                render_label(scale_x(max_x / 2), HEIGHT - 8, x_title, "middle")]
    for y in (10.0 ** exponent for exponent in range(min_exponent, max_exponent + 1)):
        elements += [f'<path d="M{PLOT_LEFT} {scale_y(y):.0f}H{PLOT_RIGHT}" stroke="#ddd"/>',
                     render_label(PLOT_LEFT - 6, scale_y(y) + 4, f"{y:g} {y_unit}", "end")]
    for x in range(0, max_x + 1, max_x // 5):
        elements.append(render_label(scale_x(x), PLOT_BOTTOM + 18, f"{x:,}", "middle"))
    for index, (colour, (name, y_values)) in enumerate(zip(COLOURS, series.items())):
        points = " ".join(f"{scale_x(x):.0f},{scale_y(y):.0f}" for x, y in zip(x_values, y_values))
        elements += [
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>',
            render_label(PLOT_RIGHT + 16, PLOT_TOP + 20 + 18 * index, name, "start", colour)]
    return "\n".join([*elements, "</svg>\n"])
