package dev.canter.config;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a record component as a setting, whose key is the component's name in snake case. It may be a boolean, int,
 * long, float, double, string or enum, or a list of one of these. With {@link #NESTED} it may be a record, a
 * {@code Map} from names to records, or an interface that {@link Variants} implement.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Setting {
    /** The {@link #value()} of a setting that the user must give. */
    String REQUIRED = "???";

    /**
     * The {@link #value()} of a component with keys of its own. For an interface, the default variant is the one that
     * is named like the component or map entry.
     */
    String NESTED = "{}";

    /** Like {@link #NESTED}, for a record whose keys stand beside the other keys, without the component's name. */
    String INLINE = "{...}";

    /** The default, written as on the command line: {@code 3e-4}, {@code tanh}, {@code [64, 64]}. */
    String value();

    /** One sentence for the manual. */
    String doc() default "";

    /** Whether saved state depends on it, so that a resume must refuse a change. */
    boolean fixed() default false;

    /** Whether this string is a path. A relative one is resolved against the folder of its settings file. */
    boolean path() default false;

    /**
     * Whether the value must stay out of all that Canter stores and shows, whatever its name. The user must then give
     * it again to resume or evaluate a run. With {@link #NESTED}, this applies to every key of the component.
     */
    boolean secret() default false;
}
