/* Test-only LD_PRELOAD shim: makes FIFOs in $VPAD_DIR look like evdev gamepads.
 * /dev/input is redirected to $VPAD_DIR, and evdev ioctls on a FIFO are answered
 * as a wired Xbox 360 pad would. Needs GILRS_DISABLE_UDEV=1. pad.rs drives it. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>

#define REAL(f) ((__typeof__(&f))dlsym(RTLD_NEXT, #f))
#define COUNT(a) (sizeof(a) / sizeof *(a))

static const int KEYS[] = {BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT,
                           BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR};
static const int AXES[] = {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y};
static const int FX[] = {FF_RUMBLE, FF_SQUARE, FF_TRIANGLE, FF_SINE, FF_GAIN};

static const char *redirect(const char *path, char *buf) {
    const char *dir = getenv("VPAD_DIR");
    if (!dir || strncmp(path, "/dev/input", 10) || (path[10] && path[10] != '/')) return path;
    snprintf(buf, PATH_MAX, "%s%s", dir, path + 10);
    return buf;
}

int open64(const char *path, int flags, ...) {
    va_list ap;
    va_start(ap, flags);
    int mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(ap, int) : 0;
    va_end(ap);
    char buf[PATH_MAX];
    const char *to = redirect(path, buf);
    /* gilrs opens a second, write-only handle for rumble; keep it out of the FIFO. */
    if (to != path && (flags & O_ACCMODE) == O_WRONLY) to = "/dev/null";
    return REAL(open64)(to, flags, mode);
}
int open(const char *path, int flags, ...) __attribute__((alias("open64")));

DIR *opendir(const char *path) {
    char buf[PATH_MAX];
    return REAL(opendir)(redirect(path, buf));
}

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
    char buf[PATH_MAX];
    return REAL(inotify_add_watch)(fd, redirect(path, buf), mask);
}

static int bits(unsigned char *out, size_t len, const int *set, size_t n) {
    memset(out, 0, len);
    for (size_t i = 0; i < n; i++)
        if ((size_t)set[i] / 8 < len) out[set[i] / 8] |= 1 << set[i] % 8;
    return len;
}

int ioctl(int fd, unsigned long req, ...) {
    va_list ap;
    va_start(ap, req);
    void *arg = va_arg(ap, void *);
    va_end(ap);
    const char *dir = getenv("VPAD_DIR");
    if (!dir || _IOC_TYPE(req) != 'E') return REAL(ioctl)(fd, req, arg);

    unsigned nr = _IOC_NR(req), len = _IOC_SIZE(req);
    if (nr == _IOC_NR(EVIOCGID)) {
        struct input_id id = {BUS_USB, 0x045e, 0x028e, 0x0114};
        const char *s = getenv("VPAD_ID"); /* vendor:product:version[:bus], in hex */
        if (s) sscanf(s, "%hx:%hx:%hx:%hx", &id.vendor, &id.product, &id.version, &id.bustype);
        memcpy(arg, &id, sizeof id);
        return 0;
    }
    if (nr == _IOC_NR(EVIOCGNAME(0))) return snprintf(arg, len, "Virtual Pad") + 1;
    if (nr == _IOC_NR(EVIOCGBIT(EV_KEY, 0)) && getenv("VPAD_JOYSTICK")) { /* numbered buttons */
        int numbered[16];
        for (size_t i = 0; i < COUNT(numbered); i++) numbered[i] = BTN_JOYSTICK + i;
        return bits(arg, len, numbered, COUNT(numbered));
    }
    if (nr == _IOC_NR(EVIOCGBIT(EV_KEY, 0))) return bits(arg, len, KEYS, COUNT(KEYS));
    if (nr == _IOC_NR(EVIOCGBIT(EV_ABS, 0))) return bits(arg, len, AXES, COUNT(AXES));
    if (nr == _IOC_NR(EVIOCGBIT(EV_FF, 0))) return bits(arg, len, FX, COUNT(FX));
    if (nr == _IOC_NR(EVIOCGKEY(0))) return bits(arg, len, NULL, 0);
    if (nr >= 0x40 && nr < 0x40 + ABS_CNT) { /* EVIOCGABS */
        int axis = nr - 0x40;
        struct input_absinfo a = {.minimum = -32768, .maximum = 32767, .fuzz = 16, .flat = 128};
        if (axis == ABS_Z || axis == ABS_RZ) a = (struct input_absinfo){.maximum = 255};
        if (axis >= ABS_HAT0X) a = (struct input_absinfo){.minimum = -1, .maximum = 1};
        memcpy(arg, &a, sizeof a);
        return 0;
    }
    if (nr == _IOC_NR(EVIOCSFF)) { /* log "strong weak" to $VPAD_DIR/rumble.log */
        struct ff_effect *e = arg;
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/rumble.log", dir);
        FILE *f = e->id < 0 ? NULL : fopen(path, "a");
        if (f) {
            fprintf(f, "%u %u\n", e->u.rumble.strong_magnitude, e->u.rumble.weak_magnitude);
            fclose(f);
        }
        e->id = 0;
        return 0;
    }
    if (nr == _IOC_NR(EVIOCRMFF)) return 0;
    return REAL(ioctl)(fd, req, arg);
}
