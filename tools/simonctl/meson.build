simonctl_parts = declare_dependency(
	sources: files(
		'browser.c',
		'demo.c',
		'history.c',
		'main.c',
		'paint.c',
		'panel.c',
		'play.c',
		'print.c',
		'quit.c',
		'screen.c',
	),
	dependencies: [shared, dependency('ncursesw')],
)

foreach program : ['simonctl', 'simond']
	install_data(
		'simonctl.bash',
		rename: program,
		install_dir: get_option('datadir') / 'bash-completion/completions',
	)
endforeach
