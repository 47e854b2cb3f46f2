package dev.canter.apps.habitat;

import dev.canter.common.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a Hydra {@code defaults} list: {@code [keyword] group[@target]: options}. A <i>group</i> is a folder of
 * config files, and an <i>option</i> one file in it. A <i>package</i> is the section that receives a file's keys.
 *
 * @param group the full path, such as {@code habitat/task}
 * @param packageName the options' package, unless the target or their own header names another
 * @param target the full name of the package after {@code @}
 * @param keyword "override", "optional" or empty
 * @param origin the file and line, for messages
 */
record DefaultsEntry(
        String group,
        String packageName,
        Optional<String> target,
        List<String> options,
        String keyword,
        String origin) {
    static final String GLOBAL = "_global_";

    private static final Pattern FORM =
            Pattern.compile("(?:(override|optional)\\s+)?([^@]*)(?:@(.*))?", Pattern.DOTALL);

    /** Parses an entry of a file that belongs to {@code group} and is merged into {@code packageName}. */
    static DefaultsEntry parse(@Nullable Object entry, String group, String packageName, String origin) {
        if (entry instanceof Map<?, ?> map && map.size() == 1) {
            Map.Entry<?, ?> pair = map.entrySet().iterator().next();
            return of(String.valueOf(pair.getKey()), pair.getValue(), group, packageName, origin);
        }
        if (!(entry instanceof String text)) {
            throw new BadInputException(
                    origin + ": each entry of defaults is a name, or one `group: option`, unlike " + entry);
        }
        int at = text.contains("@") ? text.indexOf('@') : text.length();
        int slash = text.lastIndexOf('/', at);
        return of(
                text.substring(0, slash + 1) + text.substring(at),
                text.substring(slash + 1, at),
                group,
                packageName,
                origin);
    }

    static DefaultsEntry of(
            String key, @Nullable Object options, String parentGroup, String parentPackage, String origin) {
        Matcher form = FORM.matcher(key);
        if (!form.matches()) throw new IllegalStateException("every text has this form");
        String path = form.group(2).replaceAll("^/|/$", "");
        String group = form.group(2).startsWith("/") ? path : join(parentGroup, "/", path);
        Optional<String> target = Optional.ofNullable(form.group(3)).map(typed -> resolvePackage(typed, parentPackage));
        List<String> names = options instanceof List<?> list
                ? list.stream().map(String::valueOf).toList()
                : Stream.ofNullable(options).map(String::valueOf).toList();
        return new DefaultsEntry(
                group,
                join(parentPackage, ".", path.replace('/', '.')),
                target,
                names,
                Objects.requireNonNullElse(form.group(1), ""),
                origin);
    }

    /** The full name of a package that was written relative to the package {@code from}. */
    static String resolvePackage(String typed, String from) {
        if (typed.equals("_here_")) return from;
        return typed.startsWith(GLOBAL)
                ? typed.substring(GLOBAL.length()).replaceFirst("^\\.", "")
                : join(from, ".", typed);
    }

    static String join(String first, String separator, String second) {
        return first.isEmpty() || second.isEmpty() ? first + second : first + separator + second;
    }

    DefaultsEntry withOptionsOf(DefaultsEntry override) {
        return new DefaultsEntry(group, packageName, target, override.options, keyword, override.origin);
    }

    /** Whether this entry, as an override, applies to {@code other}. */
    boolean overrides(DefaultsEntry other) {
        return group.equals(other.group) && (target.isEmpty() || target.equals(other.target));
    }
}
