package dev.turnproof.benchmarks.report;

import dev.turnproof.benchmarks.stage.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

final class Figures {
    private Figures() {}

    static BigDecimal round(double figure) {
        return new BigDecimal(BigDecimal.valueOf(figure)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString());
    }

    static String show(double figure) {
        return figure >= 1_000
                ? Texts.count(round(figure).longValue())
                : round(figure).toPlainString();
    }

    static String row(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    static String header(List<String> titles) {
        return row(titles) + "|" + "---|".repeat(titles.size()) + "\n";
    }
}
