import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Business code on the class library: decimals, dates, parsing, sorting and grouping. */
public class Ledger {
    record Entry(LocalDate day, String account, BigDecimal amount) {
        static Entry parse(String line) {
            String[] parts = line.split(";");
            return new Entry(LocalDate.parse(parts[0]), parts[1].strip().toLowerCase(), new BigDecimal(parts[2]));
        }
    }

    public static void main(String[] args) {
        BigInteger digest = BigInteger.ONE;
        for (int round = 0; round < 24; round++) {
            List<Entry> entries = new ArrayList<>();
            for (int i = 0; i < 1000; i++) {
                String day = LocalDate.of(2020, 1, 1).plusDays(i * 37 % 1500).format(DateTimeFormatter.ISO_DATE);
                entries.add(Entry.parse(day + "; Account" + (i + round) % 40 + " ;" + i * 131 % 9000 + "." + i % 100));
            }
            entries.sort(Comparator.comparing(Entry::account).thenComparing(Entry::day));
            Map<String, BigDecimal> totals = new TreeMap<>();
            for (Entry entry : entries) {
                BigDecimal taxed = entry.amount().multiply(new BigDecimal("1.19")).setScale(2, RoundingMode.HALF_EVEN);
                totals.merge(entry.account() + "/" + entry.day().getYear(), taxed, BigDecimal::add);
            }
            digest = digest.shiftLeft(40).add(BigInteger.valueOf(totals.toString().hashCode())).pow(3).mod(BigInteger.TEN.pow(300));
        }
        System.out.println(digest.hashCode());
    }
}
