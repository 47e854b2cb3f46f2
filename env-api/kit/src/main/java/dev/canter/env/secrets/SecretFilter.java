package dev.canter.env.secrets;

import static dev.canter.common.internal.Redactor.PLACEHOLDER;

import dev.canter.common.internal.Redactor;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The implementation of {@link Redactor}. It removes the values of secret settings, and anything else that has the form
 * of a credential. Those values are registered for the whole process, since a simulator can quote one on any thread, in
 * code that knows nothing of settings.
 */
public final class SecretFilter implements Redactor.Rules {
    /** Shorter values are not registered, as they would match ordinary numbers and words. */
    private static final int SHORTEST = 4;

    /** A secret that is shorter than this is removed only where it is a whole word. */
    private static final int SHORTEST_WITHIN_A_WORD = 10;

    private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

    /** Removes this value from all later text: as it is, URL-encoded, URL-decoded, and each of its lines. */
    public static void register(String secret) {
        secret.lines()
                .map(String::strip)
                .filter(line -> line.length() >= SHORTEST && !line.contains(PLACEHOLDER))
                .forEach(line -> {
                    KNOWN.add(line);
                    KNOWN.add(URLEncoder.encode(line, StandardCharsets.UTF_8));
                    String escaped =
                            line.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
                    String decoded = URLDecoder.decode(escaped, StandardCharsets.UTF_8);
                    if (decoded.length() >= SHORTEST) KNOWN.add(decoded);
                });
    }

    @Override
    public String redact(String text) {
        BitSet secret = Credentials.inMessage(text);
        secret.or(occurrences(text, KNOWN));
        return replace(text, secret);
    }

    /** Redacts what a simulator prints. That can be a lot, so it is searched only if a secret is registered. */
    public static byte[] redactOutput(byte[] output) {
        if (KNOWN.isEmpty()) return output;
        String text = new String(output, StandardCharsets.UTF_8);
        String redacted = Redactor.redact(text);
        return redacted.equals(text) ? output : redacted.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public Throwable redact(Throwable thrown) {
        return quotesSecret(thrown) ? RedactedException.copyOf(thrown) : thrown;
    }

    @Override
    public boolean isSecret(String name, String value) {
        return SecretNames.isSecret(name, value);
    }

    private static boolean quotesSecret(Throwable thrown) {
        return !KNOWN.isEmpty()
                && RedactedException.chainOf(thrown).stream()
                        .map(link -> link.toString().replace(PLACEHOLDER, ""))
                        .anyMatch(text -> !occurrences(text, KNOWN).isEmpty());
    }

    /** The positions of the characters that belong to any of the secrets. */
    public static BitSet occurrences(String text, Set<String> secrets) {
        var found = new BitSet();
        for (String secret : secrets) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
                int end = at + secret.length();
                if (secret.length() >= SHORTEST_WITHIN_A_WORD || !(isInWord(text, at - 1) || isInWord(text, end))) {
                    found.set(at, end);
                }
            }
        }
        return found;
    }

    private static boolean isInWord(String text, int index) {
        return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
    }

    /** Replaces each run of these positions by one placeholder. Placeholders that are already there stay whole. */
    public static String replace(String text, BitSet positions) {
        if (positions.isEmpty()) return text;
        var hidden = (BitSet) positions.clone();
        for (int at = text.indexOf(PLACEHOLDER); at >= 0; at = text.indexOf(PLACEHOLDER, at + 1)) {
            hidden.set(at, at + PLACEHOLDER.length());
        }
        var result = new StringBuilder();
        int kept = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(kept)) {
            result.append(text, kept, start).append(PLACEHOLDER);
            kept = hidden.nextClearBit(start);
        }
        return result.append(text, kept, text.length()).toString();
    }
}
