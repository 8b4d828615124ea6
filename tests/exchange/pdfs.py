"""Small PDFs, written by hand so that a test decides what is drawn where, and in which order."""

import subprocess

PICTURE = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"
BODY = ["The margin reaches zero before the object slips from the gripper."] * 4


def at(x, y, text, size=10, font="F"):
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /{font} {size} Tf {x} {y} Td ({escaped}) Tj ET\n"


def page(*lines, title="", stamp=""):
    drawn = at(72, 730, title, 17) if title else ""
    drawn += "".join(at(72, 700 - 12 * row, line) for row, line in enumerate(lines))
    return drawn + (f"BT /F 20 Tf 0 1 -1 0 32 230 Tm ({stamp}) Tj ET\n" if stamp else "")


def pdf(*pages, locked=False, encoding="", **properties):
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    encoding = f"/Encoding << /Differences [{encoding}] >>" if encoding else ""
    fonts = f"/F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica {encoding} >>"
    fonts += " /M << /Type /Font /Subtype /Type1 /BaseFont /Courier >>"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< " + " ".join(f"/{key} ({value})" for key, value in properties.items()) + " >>",
        f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>",
    ]
    for drawn in pages:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R /Resources << /Font << {fonts} >> >> {contents} >>")
        objects.append(f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream")
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    lock = "/Encrypt 4 0 R /ID [<00> <00>]" if locked else ""
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info 3 0 R {lock} >>"
    return f"{text}xref\n0 {len(objects) + 1}\n{table}{trailer}\nstartxref\n{len(text)}\n%%EOF\n".encode()


def typeset(folder, source, engine="pdflatex"):
    (folder / "paper.tex").write_text(source)
    done = subprocess.run([engine, "-interaction=nonstopmode", "paper.tex"], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout[-2000:]
    return (folder / "paper.pdf").read_bytes()
