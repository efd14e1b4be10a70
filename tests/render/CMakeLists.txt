helio_tests(render helio::render helio_test_project)
helio_shaders(render_tests shaders/by_depth.frag shaders/sheet.frag shaders/sheet.vert)
