package dev.canter.backends.text;

import dev.canter.env.scene.Point;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A font for ASCII, made of lines on a grid from 0 to 4 across and 0 to 8 up. It needs no fonts on the system. */
final class StrokeFont {
    static final int WIDTH = 4;
    static final int BASELINE = 2;

    /** How much larger the radius of a dot is than that of a stroke. */
    private static final double DOT = 0.2;

    /** Each word is a character and then its strokes, separated by commas. A stroke has two digits for each point. */
    private static final String TABLE = """
            !2824,2222 "1816,3836 #1713,3733,0646,0444 $4717061535443303,2822 %0248,0707,4343
            &420607182837360403122244 '2826 (38262432 )18262412 *2723,0644,0446 +2723,0545 ,222110 -0545 .2222 /0248
            0120307183847433212,1337 1172822,1232 207183847460242 30718384746354443321203,2535 432380444
            5480806364543321203 638180703123243443505 7084812 815060718384746351504031232434435
            912324347381807061545 :2525,2222 ;2525,222110 <470543 =0646,0444 >074503 ?07183847462524,2222
            @4212030718384744242646 A022842,1434 B02083847463505,3544433202 C4738180703123243 D02082846442202
            E48080242,0535 F480802,0535 G47381807031232434525 H0802,4842,0545 I1838,2822,1232 J4843321203
            K0802,4804,1542 L080242 M0208254842 N02084248 O120307183847433212 P02083847463505
            Q120307183847433212,2441 R02083847463505,2542 S473818070615354443321203 T0848,2822 U080312324348 V082248
            W0812253248 X0842,0248 Y082548,2522 Z08480242 [38181232 \\0842 ]18383212 ^062846 _0141 `1827
            a16364542,441403123243 b0802,0516364543321203 c4536160503123243 d4842,4536160503123243
            e044445361605031242 f48382722,1646 g4641301001,4536160503123243 h0802,0516364542 i162622,2828
            j263631201001,3838 k0802,4603,2442 l18282332 m0206,05162522,25364542 n0602,0516364542
            o120305163645433212 p0600,0516364543321203 q4640,4536160503123243 r0602,04263645 s4616051434433202
            t18132232,0636 u0603123243,4642 v062246 w0612243246 x0642,0246 y0622,461000 z06460242 {38272615242332
            |2821 }18272635242312 ~05163445
            """;

    private static final Map<Character, List<String>> STROKES = Pattern.compile("\\s+")
            .splitAsStream(TABLE)
            .collect(Collectors.toMap(
                    glyph -> glyph.charAt(0),
                    glyph -> List.of(glyph.substring(1).split(",", -1))));

    private static final List<String> UNKNOWN = List.of("0208484202");

    private StrokeFont() {}

    /** The distance from a point to the nearest stroke of a character. */
    static double distance(char character, double x, double y) {
        double nearest = Double.POSITIVE_INFINITY;
        if (Character.isWhitespace(character)) return nearest;
        for (String stroke : STROKES.getOrDefault(character, UNKNOWN)) {
            for (int i = 0; i + 3 < stroke.length(); i += 2) {
                double fromX = x - (stroke.charAt(i) - '0');
                double fromY = y - (stroke.charAt(i + 1) - '0');
                int alongX = stroke.charAt(i + 2) - stroke.charAt(i);
                int alongY = stroke.charAt(i + 3) - stroke.charAt(i + 1);
                int squared = alongX * alongX + alongY * alongY;
                double fraction = squared == 0 ? 0 : Math.clamp((fromX * alongX + fromY * alongY) / squared, 0, 1);
                double gap = new Point(fromX - fraction * alongX, fromY - fraction * alongY, 0).length();
                nearest = Math.min(nearest, squared == 0 ? gap - DOT : gap);
            }
        }
        return nearest;
    }
}
