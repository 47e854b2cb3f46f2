package dev.canter.backends.robot.terms;

import dev.canter.env.robot.Collisions;
import dev.canter.env.robot.Robot;
import dev.canter.env.sim.PhysicsParameter;
import dev.canter.env.sim.SimModel;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks that the friction event can change a contact of the geoms that it selects. In MuJoCo, a contact takes the
 * friction of its {@code <pair>} if it has one, else that of the geom with the higher priority, and else the greater.
 */
final class FrictionContacts {
    private static final int MAX_NAMED = 8;

    private final Robot robot;
    private final Collisions collisions;
    private final BitSet selected = new BitSet();

    /** A selected geom, and one that it collides with. */
    private record Contact(int own, int other) {}

    FrictionContacts(Robot robot, int[] geoms) {
        this.robot = robot;
        collisions = robot.mechanics().collisions().orElseThrow();
        for (int geom : geoms) selected.set(geom);
    }

    /** The indices of the model's pairs that have friction and include a selected geom. */
    int[] pairs() {
        List<Collisions.Pair> all = collisions.pairs();
        return IntStream.range(0, all.size())
                .filter(i -> all.get(i).hasFriction())
                .filter(i -> selected.get(all.get(i).first())
                        || selected.get(all.get(i).second()))
                .toArray();
    }

    /**
     * Reports the event as unfit if no contact takes its friction from a selected geom, or if it selects a fixed geom,
     * such as the ground, but not a geom of higher priority that touches it.
     */
    void requireControl() {
        List<SimModel.Geom> geoms = robot.model().geoms();
        IntStream ground = selected.stream()
                .filter(geom -> !Selections.moves(robot, geoms.get(geom).body()));
        refuseOutranked(contacts(ground));
        if (pairs().length > 0 || affectedContacts().findAny().isPresent()) return;
        refuseOutranked(contacts(selected.stream()));
        robot.reportUnfit("its geoms have no contact with friction, since they"
                + " collide with nothing or have a condim of 1: select others");
    }

    /**
     * Reports the event as unfit if, for all factors up to {@code highest}, the other geoms' friction stays greater.
     */
    void requireEffect(double highest) {
        List<Double> friction = TermFunctions.modelValues(robot, PhysicsParameter.GEOM_FRICTION);
        Predicate<Contact> changes = contact -> comparePriority(contact) > 0
                || selected.get(contact.other)
                || Math.max(1, highest) * friction.get(3 * contact.own) > friction.get(3 * contact.other);
        if (pairs().length > 0 || affectedContacts().anyMatch(changes)) return;
        robot.reportUnfit("it changes no contact, since one between geoms of equal priority"
                + " takes the greater friction: also select " + namesOfOthers(affectedContacts()));
    }

    private void refuseOutranked(Stream<Contact> contacts) {
        String names = namesOfOthers(contacts.filter(contact ->
                comparePriority(contact) < 0 && !selected.get(contact.other) && collisions.hasFriction(contact.other)));
        if (names.isEmpty()) return;
        robot.reportUnfit("contacts take their friction from the geom with the higher priority: also select " + names);
    }

    /** The contacts that have friction, and in which the selected geom's priority is at least the other's. */
    private Stream<Contact> affectedContacts() {
        return contacts(selected.stream())
                .filter(contact -> comparePriority(contact) >= 0
                        && (collisions.hasFriction(contact.own)
                                || (comparePriority(contact) == 0 && collisions.hasFriction(contact.other))));
    }

    private Stream<Contact> contacts(IntStream geoms) {
        return geoms.boxed()
                .flatMap(own -> IntStream.range(0, robot.model().geoms().size())
                        .filter(other -> collisions.collide(own, other))
                        .mapToObj(other -> new Contact(own, other)));
    }

    private int comparePriority(Contact contact) {
        return Integer.compare(collisions.priority(contact.own), collisions.priority(contact.other));
    }

    private String namesOfOthers(Stream<Contact> contacts) {
        List<String> names = contacts.map(
                        contact -> robot.model().geoms().get(contact.other).name())
                .map(name -> name.isEmpty() ? "geoms without a name (through '*')" : name)
                .distinct()
                .toList();
        return names.stream()
                .limit(MAX_NAMED)
                .collect(Collectors.joining(", ", "", names.size() > MAX_NAMED ? " and more" : ""));
    }
}
