#include "content/gallery.h"
#include "messages/image_path.h"
#include "tests/content/loading.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <unistd.h>

TestSuite(art, .timeout = TEST_TIMEOUT_S);

Test(art, a_bad_shape_or_colour_is_explained)
{
    static const mistake_t mistakes[] = {
        {"shape: Crate", "shape: must be one word in lower case"},
        {"shape: tea chest", "shape: must be one word in lower case"},
        {"colour: red", "colour: 'red' is not a colour; write \"#rgb\" or \"#rrggbb\""},
        {"colour: '#'", "colour: '#' is not a colour"},
        {"colour: '#abcd'", "colour: '#abcd' is not a colour"},
        {"accent: '#abc; x'", "accent: '#abc; x' is not a colour"},
        {"color: '#abc'", "did you mean 'colour'?"},
    };
    const char *frames[] = {
        "zones: [{id: z, art: {@}}]",     "room_templates: [{id: t, art: {@}}]",
        "items: [{id: i, art: {@}}]",     "objects: [{id: o, art: {@}}]",
        "creatures: [{id: c, art: {@}}]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        loading_refuse_each("\nrooms: [{id: a}]", frames[i], mistakes, G_N_ELEMENTS(mistakes));
    }
}

Test(art, a_colour_that_yaml_takes_for_a_comment_is_explained)
{
    static const mistake_t mistakes[] = {
        {"colour: #abc", "colour: has no value, since # starts a comment; write \"#abc\""},
        {"accent:   #A67C52 # oak", "accent: has no value, since # starts a comment"},
        {"'colour': #abc\n    shape: stone", "write \"#abc\", with the quotes"},
    };
    loading_refuse_each("\nrooms: [{id: a}]", "items:\n- id: caf\u00e9\n  art:\n    @", mistakes,
                        G_N_ELEMENTS(mistakes));
    loading_refuse("rooms:\n- id: a\n  art: {shape: stone, colour: #abc}\n- id: b\n",
                   "colour: has no value, since # starts a comment; write \"#abc\",");
    g_autoptr(world_t) world =
        loading_accept("rooms: #all\n- id: a\n  art: #plain\n    colour: # none yet\n");
    cr_assert_null(world_room(world, "a")->art->colour);
}

Test(art, an_image_is_named_by_its_bytes_and_not_by_its_file)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    scratch_write(scratch, "town/cat.png", "\xff\xd8\xff a photograph");
    scratch_write(scratch, "copy.jpg", "\xff\xd8\xff a photograph");
    scratch_write(scratch, "town/t.yaml", "rooms: [{id: a, art: {image: cat.png}}]");
    scratch_write(scratch, "w.yaml", "items: [{id: i, art: {image: copy.jpg}}]");
    g_autoptr(world_t) world = world_load(scratch_path(scratch, ""), NULL);
    cr_assert_not_null(world);
    const char *path = world_room(world, "a")->art->image;
    cr_assert(image_path_is_valid(path) && g_str_has_suffix(path, ".jpg"), "%s", path);
    cr_assert_str_eq(world_item(world, "i")->art->image, path);
    cr_assert_not_null(gallery_image(world_gallery(world), path));
}

static void refuse_image(scratch_t *scratch, const char *name, const char *expected)
{
    g_autofree char *text = g_strdup_printf("rooms:\n- {id: a, art: {image: %s}}", name);
    g_autoptr(GError) error = NULL;
    cr_assert_null(world_load(scratch_write(scratch, "in/w.yaml", text), &error));
    assert_contains(error->message, "w.yaml:2: image: ");
    assert_contains(error->message, expected);
}

Test(art, an_image_that_is_missing_large_false_or_outside_the_world_is_a_problem)
{
    g_autoptr(scratch_t) scratch = scratch_new_in_memory();
    cr_assert_eq(
        truncate(scratch_write(scratch, "in/large.gif", "GIF89a"), (IMAGE_KIB_MAX << 10) + 1), 0);
    scratch_write(scratch, "in/short.webp", "RIFF");
    scratch_write(scratch, "in/drawing.svg", "<svg/>");
    const char *outside = scratch_write(scratch, "inn/sign.gif", "GIF89a");
    cr_assert_eq(symlink(outside, scratch_path(scratch, "in/link.gif")), 0);
    refuse_image(scratch, "lrage.gif", "did you mean 'large.gif'?");
    refuse_image(scratch, "large.gif", "is larger than 1024 KiB");
    refuse_image(scratch, "short.webp", "is not a PNG, JPEG, WebP or GIF");
    refuse_image(scratch, "drawing.svg", "is not a PNG, JPEG, WebP or GIF");
    refuse_image(scratch, "../inn/sign.gif", "is outside the world's folder");
    refuse_image(scratch, "link.gif", "is outside the world's folder");
}
