package dev.canter.backends.robot.terms;

import dev.canter.config.Variants;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The service through which settings find the built-in terms: the public records nested in the classes below. */
public final class BuiltInTerms implements Variants {
    private static final List<Class<? extends Record>> RECORDS = Stream.of(
                    ActionTerms.class,
                    ObservationTerms.class,
                    GoalRewards.class,
                    PostureRewards.class,
                    EffortRewards.class,
                    FootRewards.class,
                    TerminationTerms.class,
                    PhysicsEvents.class,
                    MotionEvents.class,
                    CommandTerms.class,
                    CurriculumTerms.class)
            .flatMap(holder -> Arrays.stream(holder.getClasses()))
            .<Class<? extends Record>>map(term -> term.asSubclass(Record.class))
            .toList();

    public static boolean includes(Class<?> term) {
        return RECORDS.stream().anyMatch(term::equals);
    }

    @Override
    public List<Class<? extends Record>> records() {
        return RECORDS;
    }
}
