install_subdir('examples', install_dir: examples_dir, strip_directory: true)
