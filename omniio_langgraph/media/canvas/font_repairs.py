"""A change to a bundled font's tables, which the canvas's engine needs in order to shape it."""

import io
from itertools import product
from pathlib import Path


def spell_out_contexts(path: Path) -> None:
    """Rewrites the rules for below-base forms as lists of glyphs (format 1), with the same meaning.

    The engine's shaper overlooks such a rule when it is given as coverage tables (format 3), as Noto Sans Bengali's
    are, and then leaves প্র and স্ব unjoined.
    """
    from fontTools.otlLib.builder import buildCoverage
    from fontTools.ttLib import TTFont
    from fontTools.ttLib.tables import otTables

    with TTFont(io.BytesIO(path.read_bytes()), recalcTimestamp=False) as font:
        table = font["GSUB"].table
        features = (record.Feature for record in table.FeatureList.FeatureRecord if record.FeatureTag == "blwf")
        for lookup in (table.LookupList.Lookup[at] for feature in features for at in feature.LookupListIndex):
            for context in lookup.SubTable if lookup.LookupType == 5 else ():
                if context.Format != 3:
                    continue
                first, *rest = (coverage.glyphs for coverage in context.Coverage)
                rules = otTables.SubRuleSet()
                rules.SubRule = []
                for glyphs in product(*rest):
                    rules.SubRule.append(rule := otTables.SubRule())
                    rule.Input, rule.SubstLookupRecord = list(glyphs), context.SubstLookupRecord
                context.Format, context.SubRuleSet = 1, [rules] * len(first)
                context.Coverage = buildCoverage(first, font.getReverseGlyphMap())
        font.save(path)
