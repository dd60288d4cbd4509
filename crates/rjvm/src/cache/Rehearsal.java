import java.io.*;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.SecureClassLoader;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.*;

/**
 * Uses the library as small programs do, so that the start-up cache can lay out together what is used together.
 * The public static methods run in the order written, the commonest work first. They read only the JDK's own files.
 */
public final class Rehearsal extends SecureClassLoader {
    private static final String HOME = System.getProperty("java.home");
    private static final String TEXT = "north 12 3.5\nsouth 7 0.25\n";
    private static final List<String> WORDS = List.of("load", "verify", "prepare", "resolve", "initialize", "unload");

    private volatile int count;

    private static void show(Object... values) {
        for (Object value : values) System.out.println(value);
    }

    public static void loadingAndPrinting() throws Exception {
        CodeSource source = new CodeSource(new URI("file:/").toURL(), (CodeSigner[]) null);
        Rehearsal loader = new Rehearsal();
        loader.definePackage("example", null, null, null, null, null, null, null).isSealed();
        try {
            loader.defineClass("example.Empty", new byte[0], 0, 0, source);
        } catch (ClassFormatError expected) {
            System.out.println(expected.getMessage());
        }
        System.out.print(1);
        System.out.println(2L);
    }

    public static void textAndCollections() {
        show(TEXT.split("\n")[0].trim().toUpperCase().replace("N", "n").substring(1), String.join(",", WORDS).repeat(2));
        show(new StringBuilder().append(1).append('c').append(true).insert(0, "x").reverse(), Long.parseLong("12"));
        List<String> list = new ArrayList<>(WORDS);
        list.sort(null);
        Map<String, Integer> map = new HashMap<>(Map.of("a", 1, "b", 2));
        for (String word : list) map.merge(word, 1, (a, b) -> a + b);
        show(list, map, new TreeMap<>(map), new LinkedHashMap<>(map), new HashSet<>(list), new TreeSet<>(list));
        show(new ArrayDeque<>(list).poll(), new LinkedList<>(list), Collections.unmodifiableList(Arrays.asList(1, 2)));
        show(Optional.of("x").map(String::length).orElse(0), Objects.hash(1, 2L), Arrays.toString(new int[] {1}));
        Runtime.getRuntime().addShutdownHook(new Thread());
    }

    public static void streams() {
        show(WORDS.stream().filter(word -> !word.isEmpty()).map(String::toUpperCase).distinct().limit(4).toList());
        WORDS.stream().sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.comparing(String::trim)))
            .forEach(System.out::println);
        show(WORDS.stream().collect(Collectors.groupingBy(String::length, Collectors.counting())));
        show(WORDS.stream().collect(Collectors.toMap(Function.identity(), String::length)));
        show(WORDS.stream().collect(Collectors.joining(" ")), WORDS.stream().anyMatch(String::isBlank));
        show(IntStream.range(0, 4).map(n -> n * n).boxed().collect(Collectors.toList()));
        show(Stream.of(WORDS).flatMap(List::stream).mapToInt(String::length).sum(), WORDS.stream().findFirst());
    }

    public static void readersAndNumbers() throws IOException {
        try (BufferedReader in = new BufferedReader(new FileReader(new File(HOME, "release")));
             PrintWriter out = new PrintWriter(new BufferedWriter(new FileWriter("/dev/null")))) {
            out.println(in.readLine());
            new IllegalStateException("example").printStackTrace(out);
        }
        show(Double.parseDouble("0.125") / 3, 1.5f, Math.round(Math.sqrt(2)), Integer.toHexString(255));
    }

    public static void patternsAndFormats() {
        var matcher = Pattern.compile("^([a-z]\\w*)\\s+(\\d+|-) ([^\\s]+?)$", Pattern.MULTILINE).matcher(TEXT);
        while (matcher.find()) show(matcher.group(1), matcher.group(2).matches("\\d{1,3}"));
        show(TEXT.replaceAll("\\s+", " "), String.format("%s %-5s %03d %x%n", "a", "b", 1, 2));
        System.out.printf("%.2f %,d%n", 2.5, 1000L);
    }

    public static void threads() throws Exception {
        Thread thread = new Thread(() -> ThreadLocal.withInitial(AtomicInteger::new).get().incrementAndGet());
        thread.start();
        thread.join();
        ExecutorService pool = Executors.newFixedThreadPool(1);
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(done::countDown);
        done.await();
        show(pool.submit(new AtomicReference<>("x")::get).get(), new ReentrantLock().tryLock());
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.SECONDS);
        show(new ConcurrentHashMap<String, Object>().computeIfAbsent("x", key -> new AtomicBoolean().compareAndSet(false, true)));
    }

    public static void paths() throws IOException {
        Path release = Path.of(HOME).resolve("release");
        show(Files.exists(release), Files.size(release), Files.readString(release), Files.readAllLines(release));
        Files.write(Path.of("/dev/null"), TEXT.getBytes(StandardCharsets.UTF_8));
        try (Stream<Path> files = Files.list(release.getParent())) {
            show(files.filter(Files::isDirectory).count());
        }
    }

    public static void utilities() {
        Scanner scanner = new Scanner(new ByteArrayInputStream(TEXT.getBytes()));
        show(scanner.next(), scanner.nextInt(), scanner.nextLine(), new Random(1).nextInt(6));
        show(new BigDecimal("1.25").multiply(BigDecimal.TEN), BigInteger.TWO.pow(80), EnumSet.allOf(DayOfWeek.class));
        show(new PriorityQueue<>(WORDS).poll(), Base64.getEncoder().encodeToString(new byte[1]));
    }

    public static void time() {
        show(Instant.now(), Duration.ofSeconds(90), LocalDate.parse("2000-01-01").plusDays(1));
        show(ZonedDateTime.now().format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss")));
    }

    public static void reflection() throws Throwable {
        Object instance = Class.forName("java.util.ArrayList").getConstructor().newInstance();
        show(List.class.getMethod("size").invoke(instance), Rehearsal.class.getDeclaredField("count").get(new Rehearsal()));
        show(Runnable.class.getAnnotation(FunctionalInterface.class), instance.getClass().getGenericSuperclass());
        show(MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class)).invoke("x"));
        show(CompletableFuture.supplyAsync(() -> 1).thenApply(n -> n + 1).join());
    }

    public static void digestsAndResources() throws Exception {
        show(java.security.MessageDigest.getInstance("SHA-256").digest(new byte[1]).length, UUID.randomUUID());
        show(new java.text.DecimalFormat("#,##0.00").format(1.5), Object.class.getResourceAsStream("Object.class").read());
    }

    public static void jars() throws IOException {
        File file = new File(HOME, "lib/jrt-fs.jar");
        try (JarFile jar = new JarFile(file); URLClassLoader loader = new URLClassLoader(new java.net.URL[] {file.toURI().toURL()})) {
            show(jar.getManifest().getMainAttributes().size(), loader.getResourceAsStream(JarFile.MANIFEST_NAME).read());
        }
    }
}
