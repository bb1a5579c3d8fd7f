package sluice.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;

class GapsTest {
    @Property(seed = "6", tries = 500)
    void findsATextThroughAnyOneSlip(
            @ForAll @CharRange(from = 'a', to = 'z') @StringLength(min = 5, max = 64) String text,
            @ForAll @IntRange(max = 1000) int place) {
        int at = place % (text.length() - 1);
        String head = text.substring(0, at);
        var gaps = new Gaps(1, item -> text.toCharArray());
        for (String slip : List.of(
                head + "#" + text.substring(at + 1),
                head + text.substring(at + 1),
                head + "#" + text.substring(at),
                head + text.charAt(at + 1) + text.charAt(at) + text.substring(at + 2))) {
            List<Integer> found = new ArrayList<>();
            gaps.near(slip.toCharArray(), found::add);
            assertThat(found).as(slip).contains(0);
        }
    }
}
