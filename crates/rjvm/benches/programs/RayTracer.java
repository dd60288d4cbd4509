/** Small immutable vectors, doubles and square roots: spheres under a light. */
public class RayTracer {
    record Vec(double x, double y, double z) {
        Vec plus(Vec o) { return new Vec(x + o.x, y + o.y, z + o.z); }
        Vec minus(Vec o) { return new Vec(x - o.x, y - o.y, z - o.z); }
        Vec times(double k) { return new Vec(x * k, y * k, z * k); }
        double dot(Vec o) { return x * o.x + y * o.y + z * o.z; }
        Vec unit() { return times(1 / Math.sqrt(dot(this))); }
    }

    record Sphere(Vec centre, double radius) {
        double hit(Vec from, Vec direction) {
            Vec offset = centre.minus(from);
            double along = offset.dot(direction);
            double square = along * along - offset.dot(offset) + radius * radius;
            return square < 0 ? -1 : along - Math.sqrt(square);
        }
    }

    static final Vec LIGHT = new Vec(1, 3, -2).unit();

    static double trace(Sphere[] scene, Vec from, Vec direction, int bounces) {
        Sphere nearest = null;
        double distance = Double.MAX_VALUE;
        for (Sphere sphere : scene) {
            double hit = sphere.hit(from, direction);
            if (hit > 1e-6 && hit < distance) {
                distance = hit;
                nearest = sphere;
            }
        }
        if (nearest == null) return 0.1;
        Vec point = from.plus(direction.times(distance));
        Vec normal = point.minus(nearest.centre()).unit();
        double light = Math.max(0, normal.dot(LIGHT));
        if (bounces == 0) return light;
        return light + 0.5 * trace(scene, point, direction.minus(normal.times(2 * direction.dot(normal))), bounces - 1);
    }

    public static void main(String[] args) {
        Sphere[] scene = new Sphere[12];
        for (int i = 0; i < scene.length; i++) scene[i] = new Sphere(new Vec(i % 4 * 2 - 3, i / 4 * 2 - 2, 8 + i % 3), 0.9);
        double sum = 0;
        for (int row = 0; row < 560; row++) {
            for (int column = 0; column < 560; column++) {
                sum += trace(scene, new Vec(0, 0, 0), new Vec(column / 560.0 - 0.5, row / 560.0 - 0.5, 1).unit(), 3);
            }
        }
        System.out.println(sum);
    }
}
